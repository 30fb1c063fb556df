"""`python -m sortie` is the command."""
from _sortie_command import main

main()
