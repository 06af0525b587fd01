/** Matrices read a block of cells at a time, whichever way a file stores them. */
@NullMarked
package org.cellbraid.formats.blocks;

import org.jspecify.annotations.NullMarked;
