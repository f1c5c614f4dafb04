/** What xml and pseudo-xml share: tags, paths to fields, and repeated values. */
@NullMarked
package dev.linewise.internal.format.markup;

import org.jspecify.annotations.NullMarked;
