/** The files of a result folder. */
@NullMarked
package org.cellbraid.formats.results;

import org.jspecify.annotations.NullMarked;
