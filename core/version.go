package core

// Version is the version of kubewhy, which shared links record.
const Version = "0.1.0"
