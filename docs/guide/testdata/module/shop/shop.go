package shop

func Total(a, b int) int { return a + 2*b }

func Sum(a, b int) int { return Total(a, b) }
