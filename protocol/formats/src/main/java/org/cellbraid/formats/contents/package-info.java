/** What an input consists of in any format: its files, their matrices, and the options that choose among them. */
@NullMarked
package org.cellbraid.formats.contents;

import org.jspecify.annotations.NullMarked;
