/** The elements of an XML file. */
@NullMarked
package dev.linewise.internal.format.xml;

import org.jspecify.annotations.NullMarked;
