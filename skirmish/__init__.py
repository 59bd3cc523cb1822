"""The dice skirmish game: its engine, calculator, warbands, table tracker and kinds of pack entry."""
