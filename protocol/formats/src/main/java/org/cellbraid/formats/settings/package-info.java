/** Settings from their names and files. */
@NullMarked
package org.cellbraid.formats.settings;

import org.jspecify.annotations.NullMarked;
