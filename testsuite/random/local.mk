## Random programs.
