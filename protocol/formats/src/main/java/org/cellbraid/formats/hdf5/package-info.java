/** HDF5 files: jhdf reads the structure, and the arrays are streamed from where it says they are. */
@NullMarked
package org.cellbraid.formats.hdf5;

import org.jspecify.annotations.NullMarked;
