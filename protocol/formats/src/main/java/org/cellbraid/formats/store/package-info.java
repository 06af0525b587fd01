/** Cellbraid's own files: versioned, checksummed and written whole or not at all. */
@NullMarked
package org.cellbraid.formats.store;

import org.jspecify.annotations.NullMarked;
