/** The command line's use of the HTTP API. */
@NullMarked
package org.cellbraid.ops.client;

import org.jspecify.annotations.NullMarked;
