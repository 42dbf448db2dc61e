class Order { int count = 1; list<int> tables = []; }
def Number : Order { let append count = 2; }
def Element : Order { let append tables = "three"; }
def Keys { list<int> mixed = !sort(n, [1, 2], !if(!eq(n, 1), Number, Number)); }
def NoDefault { int n = !switch(1, 1: 2); }
