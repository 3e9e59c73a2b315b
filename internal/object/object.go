package object

//py:type ObjectType object subclass layout=Instance

//py:type NoneType NoneType layout=Header

//py:type NotImplementedType NotImplementedType layout=Header

//py:type EllipsisType ellipsis layout=Header
