/** From the inputs that a user names to checked samples, whatever their format. */
@NullMarked
package org.cellbraid.formats.samples;

import org.jspecify.annotations.NullMarked;
