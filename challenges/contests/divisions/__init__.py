"""The weekly ladder: groups of a tier, drawn each Monday, whose best go up."""
