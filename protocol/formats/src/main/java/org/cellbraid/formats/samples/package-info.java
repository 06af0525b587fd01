/** Readers of the files that hold cells, one for each format. */
@NullMarked
package org.cellbraid.formats.samples;

import org.jspecify.annotations.NullMarked;
