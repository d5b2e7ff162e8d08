from kreo.cli.main import main

main()
