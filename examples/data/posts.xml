<?xml version="1.0" encoding="utf-8"?>
<posts>
  <row Id="4" Created="2027-01-30T21:42:52.667" Score="12" Title="Split a &lt;big&gt; file" />
  <row Id="7" Created="2027-01-31T08:05:11.000" Score="-1" ParentId="4" />
</posts>
