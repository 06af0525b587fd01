/** A project's commands, the events in its journal and the state that they add up to. */
@NullMarked
package org.cellbraid.messages.project;

import org.jspecify.annotations.NullMarked;
