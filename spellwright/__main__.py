"""`python -m spellwright` is the `spellwright` command."""

from spellwright.cli import main

if __name__ == "__main__":
    main()
