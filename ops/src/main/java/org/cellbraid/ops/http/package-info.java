/** Health checks, metrics and the JSON API. */
@NullMarked
package org.cellbraid.ops.http;

import org.jspecify.annotations.NullMarked;
