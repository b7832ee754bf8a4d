"""How kernels are declared, compiled, cached, and interpreted until they are compiled."""
