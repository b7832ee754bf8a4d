"""The propagators: kernels that narrow domains, one module for each family of constraints."""
