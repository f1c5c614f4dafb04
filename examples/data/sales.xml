<?xml version="1.0"?>
<orders>
  <order id="6"><address><city>Oslo</city></address><total>40</total></order>
  <!-- <order id="7">was cancelled</order> -->
  <order id="8">
    <address><city>Paris</city></address>
    <total>0.25</total>
  </order>
</orders>
