/** Results as users receive them. */
@NullMarked
package org.cellbraid.ops.results;

import org.jspecify.annotations.NullMarked;
