/** Writing AnnData files. */
@NullMarked
package org.cellbraid.formats.anndata;

import org.jspecify.annotations.NullMarked;
