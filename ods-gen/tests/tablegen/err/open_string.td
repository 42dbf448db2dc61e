def A { string s = "never ends;
}
