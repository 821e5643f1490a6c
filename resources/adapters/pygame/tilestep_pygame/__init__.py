"""The parts of run.py. They are a package so that none of them has the name of one of the game's modules."""
