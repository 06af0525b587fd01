/** What the service says of itself over HTTP. */
@NullMarked
package org.cellbraid.messages.status;

import org.jspecify.annotations.NullMarked;
