# What the shells make impossible for Shellac's scripts, and the faults in the shells' own marks.
