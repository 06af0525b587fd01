/** A simulation as the files that a facility would deliver. */
@NullMarked
package org.cellbraid.formats.simulated;

import org.jspecify.annotations.NullMarked;
