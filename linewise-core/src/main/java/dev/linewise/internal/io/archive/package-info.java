/** Zip and tar files as folders. */
@NullMarked
package dev.linewise.internal.io.archive;

import org.jspecify.annotations.NullMarked;
