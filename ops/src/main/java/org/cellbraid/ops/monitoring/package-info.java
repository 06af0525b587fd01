/** Whether the service is well and keeping up, for Prometheus and for the dashboard. */
@NullMarked
package org.cellbraid.ops.monitoring;

import org.jspecify.annotations.NullMarked;
