/** The event-sourced project, and the work that it starts. */
@NullMarked
package org.cellbraid.actors.projects;

import org.jspecify.annotations.NullMarked;
