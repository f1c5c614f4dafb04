/** Where bytes come from: files, codecs and charsets, all ending in UTF-8. */
@NullMarked
package dev.linewise.internal.source;

import org.jspecify.annotations.NullMarked;
