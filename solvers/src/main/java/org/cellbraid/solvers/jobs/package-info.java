/** Work that may run on another thread or machine, and the store through which its arrays travel. */
@NullMarked
package org.cellbraid.solvers.jobs;

import org.jspecify.annotations.NullMarked;
