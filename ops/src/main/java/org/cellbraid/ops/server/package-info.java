/** The whole service in one process. */
@NullMarked
package org.cellbraid.ops.server;

import org.jspecify.annotations.NullMarked;
