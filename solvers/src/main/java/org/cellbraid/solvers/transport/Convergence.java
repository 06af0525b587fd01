package org.cellbraid.solvers.transport;

/** How an iterative solver ended; the residual is in the solver's own measure. */
public record Convergence(String solver, int iterations, double residual, boolean converged) {}
