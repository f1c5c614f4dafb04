/** What the InputFormats share: listing, planning, splits and readers. */
@NullMarked
package dev.linewise.hadoop.internal.input;

import org.jspecify.annotations.NullMarked;
