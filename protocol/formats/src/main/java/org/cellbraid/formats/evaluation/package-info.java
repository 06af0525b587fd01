/** Scores of a result folder against a table of the truth. */
@NullMarked
package org.cellbraid.formats.evaluation;

import org.jspecify.annotations.NullMarked;
