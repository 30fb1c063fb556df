# Bash completion for sortie. The flags come from the program's own help.
# shellcheck shell=bash
_sortie() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices=
    case $COMP_CWORD:$before:$word in
        1:*) choices='solve check inspect table judge generate --help --version' ;;
        *:--format:*) choices='hdu1072 hdu1044 hdu1180 mission jsonl text movingai scen oplib' ;;
        *:--moves:*) choices='4 8' ;;
        *:--objective:*) choices='score-then-time score' ;;
        *:--unknown:*) choices='blocked free' ;;
        *:--grey:*) choices='threshold unknown' ;;
        *:*:-*) choices=$("${COMP_WORDS[0]}" "${COMP_WORDS[1]}" --help 2> /dev/null | grep -oE '^  --[a-z-]+') ;;
        2:judge:* | 2:generate:*) choices='hdu1072 hdu1044 hdu1180' ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _sortie sortie
