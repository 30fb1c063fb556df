"""The command `sortie`. It stands beside the package, so as to start without importing numpy."""
import os
import signal
import sys


def main() -> None:
    for number in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(number, signal.SIG_DFL)  # Python ignores them, and the program would inherit that
    os.execv(os.path.join(os.path.dirname(__file__), "sortie", "sortie"), ["sortie", *sys.argv[1:]])
