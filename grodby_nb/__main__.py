from grodby_nb.cli import main

raise SystemExit(main())
