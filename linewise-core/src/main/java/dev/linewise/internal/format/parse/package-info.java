/** What the formats that are read by a library's parser share. */
@NullMarked
package dev.linewise.internal.format.parse;

import org.jspecify.annotations.NullMarked;
