package till

import "example.com/m/shop"

var Price = shop.Sum(1, 2) // want "`Sum` only forwards to `Total`"
