/** What the dashboard and the report show of an alignment, and the files that draw it. */
@NullMarked
package org.cellbraid.ops.view;

import org.jspecify.annotations.NullMarked;
