/** Zip and tar archives, read as folders without unpacking them. */
@NullMarked
package dev.linewise.internal.archive;

import org.jspecify.annotations.NullMarked;
