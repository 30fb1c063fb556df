# Bash completion for sortie. The commands, flags and formats come from the program's own help.
# shellcheck shell=bash
_sortie_formats() {
    "${COMP_WORDS[0]}" solve --help | sed -n 's/^  --format NAME//p' | tr -s ', ' '\n'
}

_sortie() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices=
    case $COMP_CWORD:$before:$word in
        1:*) choices="$("${COMP_WORDS[0]}" --help | grep -oE '^  [a-z]+') --help --version" ;;
        *:--format:*) choices=$(_sortie_formats) ;;
        *:--moves:*) choices='4 8' ;;
        *:--objective:*) choices='score-then-time score-then-total score-then-travel score' ;;
        *:--slots:* | *:--vehicles:*) choices=any ;;
        *:--unknown:*) choices='blocked free' ;;
        *:--grey:*) choices='threshold unknown' ;;
        *:*:-*) choices=$("${COMP_WORDS[0]}" "${COMP_WORDS[1]}" --help 2> /dev/null | grep -oE '^  --[a-z-]+') ;;
        2:test:* | 2:judge:* | 2:explain:* | 2:extract:* | 2:generate:*) choices=$(_sortie_formats | grep ^hdu) ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _sortie sortie
