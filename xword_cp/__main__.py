"""`python -m xword_cp` is `xword-cp`."""

from xword_cp.cli.main import main

if __name__ == "__main__":
    main()
