"""Every lifting log and workout in, one account of training out."""
