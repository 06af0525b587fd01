/** Readers of the files that hold cells, one for each format. */
@NullMarked
package org.cellbraid.formats.readers;

import org.jspecify.annotations.NullMarked;
