/** AIscEA (Jafari, Johnson, Wang and others 2023): clusters matched by their genes, then cells by their graphs. */
@NullMarked
package org.cellbraid.solvers.aiscea;

import org.jspecify.annotations.NullMarked;
