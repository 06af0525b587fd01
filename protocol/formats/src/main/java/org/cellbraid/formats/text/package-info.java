/** Text files and the tables in them. */
@NullMarked
package org.cellbraid.formats.text;

import org.jspecify.annotations.NullMarked;
