from mazesmith.cli import main

main()
