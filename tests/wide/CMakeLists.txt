# Wide code for the tests of other folders, built for each instruction set as a user's effects would be.
tessera_add_effects(test-wide effects.cpp probes.cpp)
