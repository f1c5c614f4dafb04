/**
 * Field paths, for JSON, XML and pseudo-XML alike. A format's parser makes a record a tree of the
 * nodes that some path may lead to, and the paths are then followed through that tree.
 */
@NullMarked
package dev.linewise.internal.format.path;

import org.jspecify.annotations.NullMarked;
