/** File systems: listing, reading one version of a file, and publishing finished output. */
@NullMarked
package dev.linewise.internal.storage;

import org.jspecify.annotations.NullMarked;
